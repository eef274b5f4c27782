reviewer: The script that stored this packet
verdict: approve
findings: []
