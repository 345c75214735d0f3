"""The command line and the chat page: thin layers over the `qa` and `relations` APIs."""
