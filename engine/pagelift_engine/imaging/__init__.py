"""Operations on pixels that several stages share."""
