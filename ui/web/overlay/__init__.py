"""The stream overlay: a loopback server, the page it serves, and the files that OBS reads."""
