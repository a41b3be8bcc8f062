#!lua
-- Redis refuses a script that may write when it is out of memory, read-only or unable to save.
return 1
