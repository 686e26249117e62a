"""What each object is now (CR 613), and what terms mean on this board."""
