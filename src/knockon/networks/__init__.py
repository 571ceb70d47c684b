"""Networks, and how a rumour spreads on them."""
