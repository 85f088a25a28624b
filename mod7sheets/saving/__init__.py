"""What a run's files are called, what a pack holds, and how both reach the disk whole."""
