#lang racket
'required
