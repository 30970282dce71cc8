"""The live channel, which answers while the mouse is still down."""
