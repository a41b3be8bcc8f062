"""The course for a first visit: one move a lesson, on boards from real deals."""
