"""How a rumour spreads: one module for each model, behind the protocols in protocol.py."""
