"""Measuring work by counting calls, which no other load on the machine disturbs."""

import cProfile


def calls_made_by(function, *arguments):
    with cProfile.Profile() as profile:
        function(*arguments)
    return sum(entry.callcount for entry in profile.getstats())
