short:
  latency_ms: 37.9905  # synthetic
