"""What is drawn on the OLED: a font, a canvas and the layouts that all games share."""
