"""Any browser as a seat's camera: the page's script, and the routes that take its frames."""
