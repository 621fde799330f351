"""The OpenGL 3.3 renderer. Nothing here imports moderngl until a context is wanted."""
