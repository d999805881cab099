"""What kb knows, as frozen values. Stages pass these on, and the store keeps them."""
