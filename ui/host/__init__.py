"""What every surface stands on: the referee, wired to this machine's clock, camera and files."""
