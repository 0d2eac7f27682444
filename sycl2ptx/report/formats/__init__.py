"""Shows a report: as text or a picture of it in `terminal`, and as HTML in `page` and `plots`."""
