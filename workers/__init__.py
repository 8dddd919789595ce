"""RQ jobs and the scheduler: load from the store, call the pipeline or crawler, save."""
