"""One table reader and one table writer, and the formats on top of them."""
