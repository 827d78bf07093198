"""An audit as JSON, as text and as a page. The last two are made from the first."""
