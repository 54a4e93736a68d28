"""Lets a photograph be larger than any other request. waitress has only one limit of its own."""

from copy import copy

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from tableside_firmware.camera.photograph import PHOTOGRAPH_BYTES
from tableside_firmware.web.routes.pictures import PHOTOGRAPH


class _Parser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        if header_plus.startswith(f"POST {PHOTOGRAPH}".encode()):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = self.adj.inbuf_overflow = (
                PHOTOGRAPH_BYTES + 1
            )  # and none on disk
        super().parse_header(header_plus)


class Channel(HTTPChannel):
    parser_class = _Parser
