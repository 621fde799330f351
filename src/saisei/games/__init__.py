"""The bundled games. They use the public API alone, as a user's game would."""
