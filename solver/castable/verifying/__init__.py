"""Whether another engine's payment is legal, and how good it is."""
