id: feature-scaling
