"""What the buttons and the dice do on each screen. Pages serve every game and name none."""
