"""The one way out to the network, with its manners and its guards."""
