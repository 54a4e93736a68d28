"""The OLED's menus and prompts. Each is a dialog, which gives its screen and what it is asking."""
