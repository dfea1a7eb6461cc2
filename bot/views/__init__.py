"""What a viewer may know, turned into messages and delivered to Discord."""
