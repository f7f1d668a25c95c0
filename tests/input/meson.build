test('document', executable('test-document', 'test-document.c', dependencies: core), protocol: 'tap', suite: 'input')
