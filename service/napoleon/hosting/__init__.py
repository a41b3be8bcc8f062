"""Running the service: processes, ports, signals, and the one place that wires the features together."""
