"""From tables, graphs and matrices to listed edges, and from those to a Graph."""
