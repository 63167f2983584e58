"""How each game looks, for the terminal and the HTML page alike."""
