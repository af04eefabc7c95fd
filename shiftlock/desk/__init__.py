"""The coordinator's desk: server-rendered pages over the same lane as the command line."""
