"""What is pushed to open sockets, and what nodes tell each other without storing it. It knows no feature.

Read the modules in this order: `hub` (viewers and topics), `polled` and `leaderboard` (two kinds of topic),
`signals` (news between nodes), `presence` and `online` (who is where, over all nodes).
"""
