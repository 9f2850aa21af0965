"""The joint rating: one belief about everyone's skill at once. `system` is the way in; see docs/joint.md."""
