"""The JSON that a request brings."""

from flask import request
from werkzeug.exceptions import BadRequest


def body() -> object:
    try:
        return request.get_json()
    except (BadRequest, RecursionError) as error:
        raise malformed() from error


def malformed() -> BadRequest:
    return BadRequest("that request is not in a form that the box knows: reload the page")
