"""What we know of TVM's passes, schedules and build options. Tables, mostly."""
