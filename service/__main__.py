"""`python -m service` is `turnkeeper`, for a host that installs only the requirements."""

from service.cli import main

main(prog_name="turnkeeper")
