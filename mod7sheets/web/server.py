"""Listening, on this computer only."""

import errno
import logging
import socket
from collections.abc import Callable

from waitress.server import create_server

from ..errors import InputError, reason
from ..sheets.styles.paper import default_paper
from .app import MAX_BODY_BYTES, create_app

HOST = "127.0.0.1"


def serve(port: int, announce: Callable[[str], None]) -> None:
    """Serve the page until Ctrl-C. `announce` gets its address once it can be opened."""
    default_paper()  # Raises now if MOD7SHEETS_PAPER is bad, and not on every request.
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        cause = "in use" if error.errno == errno.EADDRINUSE else f"not allowed ({reason(error)})"
        raise InputError(f"Port {port} is {cause}; choose another.", "port") from None
    # waitress warns whenever a request has to wait for a free thread, which does no harm here.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with listener:
        server = create_server(
            create_app(),
            sockets=[listener],
            threads=8,
            channel_request_lookahead=1,  # Without this, it cannot tell that a page has hung up.
            # Above the app's own limit, so that an upload that is a little too large gets the
            # app's explanation and not waitress's bare error.
            max_request_body_size=2 * MAX_BODY_BYTES,
        )
        announce(f"http://{HOST}:{listener.getsockname()[1]}/")
        server.run()
