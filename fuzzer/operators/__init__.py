"""What ONNX's schemas leave unsaid: argument roles, enum values, undefined inputs."""
