"""What a client asks of a server before anything else."""
