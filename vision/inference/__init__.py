"""One picture to hands and their shapes. The only place that touches MediaPipe."""
