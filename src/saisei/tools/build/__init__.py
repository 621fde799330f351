"""`saisei build`: a folder that runs without Python."""
