// A plug-in that keeps clang-tidy's checks out of system headers.
//
// They would match all of gRPC, Boost and the standard library only to have their findings thrown
// away, which is most of their time. They still see a library's declarations where our code refers
// to them, and the analyser still follows calls into them.

#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace {

// Appends the classes that are declared in the namespaces within `scope`.
void ListClasses(const clang::DeclContext& scope, std::vector<clang::CXXRecordDecl*>& classes) {
  for (clang::Decl* declaration : scope.decls()) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      ListClasses(*llvm::cast<clang::DeclContext>(declaration), classes);
    auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(declaration);
    if (record != nullptr && scope.isFileContext()) classes.push_back(record);
  }
}

class Narrower : public clang::ASTConsumer {
  void HandleTranslationUnit(clang::ASTContext& context) override {
    const auto is_ours = [&](const clang::Decl* declaration) {
      const clang::SourceLocation place = declaration->getLocation();
      return place.isValid() && !context.getSourceManager().isInSystemHeader(place);
    };
    std::vector<clang::Decl*> checked;
    llvm::copy_if(context.getTranslationUnitDecl()->decls(), std::back_inserter(checked), is_ours);

    // bugprone-forward-declaration-namespace also needs the namesakes of our forward declarations.
    std::vector<clang::CXXRecordDecl*> classes;
    ListClasses(*context.getTranslationUnitDecl(), classes);
    std::set<llvm::StringRef> declared;
    for (const clang::CXXRecordDecl* record : classes) {
      if (is_ours(record) && !record->isThisDeclarationADefinition())
        declared.insert(record->getName());
    }
    llvm::copy_if(classes, std::back_inserter(checked), [&](const clang::CXXRecordDecl* record) {
      return !is_ours(record) && declared.count(record->getName()) > 0;
    });
    context.setTraversalScope(checked);
  }
};

class SkipLibraries : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<Narrower>();
  }
  bool ParseArgs(const clang::CompilerInstance& /*compiler*/,
                 const std::vector<std::string>& /*arguments*/) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<SkipLibraries> kRegistration("skip-libraries", "");

}  // namespace
