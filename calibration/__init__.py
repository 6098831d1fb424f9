"""Finding seats, judging the camera, teaching shapes and keeping profiles."""
