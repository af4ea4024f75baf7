"""Pictures of recorded runs. Nothing here trains, and nothing touches pyplot's state."""
