"""FrameNet frames and their elements."""
