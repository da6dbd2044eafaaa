"""Characters and scenes as they stand, and the plain ways of changing them."""
