"""Event sourcing, with no knowledge of Redis or of any feature. Read the modules in this order:

`aggregate` (pure rules), `log` (what storage must offer), `memory` (the simplest such storage), `stream`
(deciding and appending), `replica` (keeping up with other nodes), `repository`, `registry` (every kind of
stream), `projection` and `policy` (what follows from events), and `delivery`.
"""
