"""What people see in a terminal: boards, progress, the viewer and the playable game."""
