"""From weights and a picture to a transcript: conversion, running and decoding, for any model."""
