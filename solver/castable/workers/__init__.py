"""Runs a function in worker processes, so that a call that hangs or crashes harms no other.

The standard pools can neither stop one call nor outlive a dead worker. `pool` has the queue and
the limits, `process` the parent's handle on one worker, and `child` what runs inside it.
"""
