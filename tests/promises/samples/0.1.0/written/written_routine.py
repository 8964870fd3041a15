from otherminds.programs import sandboxed

routine = sandboxed('''
def act(obs):
    return 'right'
''')
