"""Small tools that every part of the service needs: time, ids, background tasks and measurements."""
