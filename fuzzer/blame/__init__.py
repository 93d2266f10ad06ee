"""Find the node, subgraph or step that is at fault."""
