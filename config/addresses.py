# A key goes to this address, so only loopback may do without TLS.
SERVER = r"^(https://[^\s/@]+|http://127\.0\.0\.1:\d+)"
