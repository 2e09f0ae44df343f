print('["constructor"]')
